"""The least that a discord.py bot can do: answer each click by editing in one fixed message."""

import os

import discord

client = discord.Client(intents=discord.Intents(guilds=True, guild_messages=True), max_messages=None)
fixed = None


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    global fixed
    if fixed is None:
        # The first message clicked is a copy of a real table's.
        fixed = discord.ui.LayoutView.from_message(interaction.message, timeout=None)
        fixed.stop()
    await interaction.response.edit_message(view=fixed)


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
