"""The table that seats players from round to round. `commands.apply` is the only way to change one."""
