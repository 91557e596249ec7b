"""How tournaments are run. What members and admins ask of them is in `bot.service.tournaments`."""
