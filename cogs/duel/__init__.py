"""`/blackjack duel`: a heads-up game of the tournament's, between a member and one whom they challenge."""
