"""Checks of the token, the application's page in the Developer Portal, and the way to Discord."""

from bot import reach
from bot.doctor.exam import Exam, Problem, Status, needs
from bot.settings import no_token

CLOCK_SECONDS = 5


async def token(exam: Exam) -> str:
    secret = needs(exam.settings).discord_token
    if secret is None:
        raise Problem(*no_token())
    signing_in = reach.signed_in(secret.get_secret_value(), exam.trace())
    exam.client = await exam.cleanup.enter_async_context(signing_in)
    return f"Discord knows it as {exam.client.user}."


async def endpoint(exam: Exam) -> str:
    if needs(needs(exam.client).application).interactions_endpoint_url:
        raise Problem(
            "An Interactions Endpoint URL is set, so Discord sends every command and click there instead.",
            "Empty that field on the Developer Portal's General Information page, and save.",
        )
    return "No Interactions Endpoint URL takes the clicks away."


async def user_install(exam: Exam) -> str:
    application = needs(needs(exam.client).application)
    config, wanted = application.user_integration_config, needs(exam.settings).user_install
    if not wanted:
        return "It is off. With USER_INSTALL=true, members can add Holecard to their own accounts."
    if config is None:
        raise Problem(
            "USER_INSTALL is on, but the app does not allow it, so Discord will refuse the list of commands.",
            "On the Developer Portal's Installation page, tick User Install and Guild Install, and save. "
            "Then restart the bot.",
        )
    link = f"https://discord.com/oauth2/authorize?client_id={application.id}"
    return f"Members can add it with this link: {link}&integration_type=1&scope=applications.commands"


async def gateway(exam: Exam) -> str:
    left = await reach.logins_left(needs(exam.client))
    await reach.try_gateway()
    if reach.too_few_logins(left, needs(exam.settings)):
        raise Problem(
            f"The day's logins are nearly used up, and Discord resets the token at none. Left: {left}.",
            "Something keeps restarting the bot: read its log. It connects again within a day.",
        )
    return "It answers." if left is None else f"It answers. Logins left today: {left:,}."


async def clock(exam: Exam) -> str:
    ahead = needs(exam.clock_ahead)
    if abs(ahead) > CLOCK_SECONDS:
        raise Problem(
            f"This machine's clock is {abs(ahead):,.0f} s {'ahead of' if ahead > 0 else 'behind'} Discord's. "
            "Play is not affected, but the times in the log are wrong.",
            "Turn on automatic time in the system's settings. On Linux: timedatectl set-ntp true",
            Status.WARNING,
        )
    return f"It is within {CLOCK_SECONDS} s of Discord's."
