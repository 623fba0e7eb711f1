"""What has happened in a hand, as far as someone has seen it.

A record, `advise`'s flags and `try_tip`'s keywords are three ways of writing a `Draft`. One checker
follows a draft through the game's own steps and gives a `History`, which can be played again on
deals of the cards that it hides.
"""
