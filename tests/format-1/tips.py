from pinochle import TENS, highest, tip


@tip("play")
def lead_tens(view, cards):
    return highest(cards & TENS) if view.leading else cards
