"""All that members see: commands, buttons, messages and pictures."""
