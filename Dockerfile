FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/holecard && /opt/holecard/bin/pip install --no-cache-dir "/source[postgres,speed]"

FROM python:3.11-slim
RUN useradd --system --uid 10001 holecard && install -d -o holecard -m 700 /data
COPY --from=build /opt/holecard /opt/holecard
ENV PATH=/opt/holecard/bin:$PATH PYTHONUNBUFFERED=1
USER holecard
# The SQLite file is here.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["holecard"]
CMD ["run"]
