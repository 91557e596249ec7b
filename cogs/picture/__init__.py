"""Pictures, drawn in code. Each function is pure, and meant for one worker thread at a time.

Every picture is 720 pixels wide: twice the width at which a phone shows it.
"""

from cogs.picture.alt_text import describe_table
from cogs.picture.bankroll import draw_bankroll
from cogs.picture.chart import draw_chart
from cogs.picture.table import draw_table

__all__ = ["describe_table", "draw_bankroll", "draw_chart", "draw_table"]
