"""What every cog is built from: replies, layouts, wording and messages that keep themselves current."""
