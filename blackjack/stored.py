"""How a stored format grows."""

from operator import not_
from typing import Annotated, TypeVar

from pydantic import Field

T = TypeVar("T")

# A field that the first release did not store. It is empty by default, and written only when it is not.
Added = Annotated[T, Field(exclude_if=not_)]
