"""`redirect.py API GATEWAY [SCRIPT]`: point discord.py at the loopback, then be `holecard run` or SCRIPT."""

import runpy
import sys

import discord
import yarl

if __name__ == "__main__":
    api, gateway, *script = sys.argv[1:]
    discord.http.Route.BASE = discord.Asset.BASE = api
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
    if script:
        sys.argv = script
        runpy.run_path(script[0], run_name="__main__")
    else:
        from bot.cli import app

        app(["run"], prog_name="holecard")
