"""Why a role could not be moved."""

from bot.runtime.language import lazy
from bot.service.alerts import Alert

GONE = Alert("role_gone", lazy("I could not give a role, because it was deleted. Pick another in its place."))
POWERFUL = Alert("role_powerful", lazy("I did not give a role, because it has gained moderation powers."))
FORBIDDEN = Alert(
    "role_forbidden", lazy("I could not move a role. I need **Manage Roles**, and a role above it.")
)
NEEDS_2FA = Alert(
    "role_needs_2fa",
    lazy(
        "This server requires 2FA for moderation, so I can manage roles only once "
        "the bot's owner turns on 2FA for their Discord account."
    ),
)
UNANSWERED = Alert("role_unanswered", lazy("Discord did not move a role when I asked."))
LEFT_BEHIND = Alert(
    "role_left_behind",
    lazy("I could not take a role from a member who deleted their data. Please do."),
)

# Those that end with a later move that succeeds.
CURABLE = {GONE, POWERFUL, FORBIDDEN, NEEDS_2FA, UNANSWERED}
