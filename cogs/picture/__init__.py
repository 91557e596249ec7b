"""Pictures, drawn in code. Each function is pure, and meant for one worker thread at a time.

Tables and plots are 720 pixels wide. A phone shows them at 265 to 300.
"""

from cogs.picture.alt_text import describe_table
from cogs.picture.bankroll import draw_bankroll
from cogs.picture.chart import draw_chart
from cogs.picture.emojis import draw_card_emoji
from cogs.picture.table import TABLE_FILE, draw_table

__all__ = ["TABLE_FILE", "describe_table", "draw_bankroll", "draw_card_emoji", "draw_chart", "draw_table"]
