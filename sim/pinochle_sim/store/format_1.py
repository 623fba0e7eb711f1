"""Format 1's receipts do not name their run, so its shards are known by their rows.

Reading checks each shard's first hands against the cards dealt. Resuming replays every shard or,
with `search`, each one's first deal.
"""

import numpy as np

from pinochle_sim.engine.dealing import DEALS_PER_GAME
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.play.hands import packs
from pinochle_sim.store.dealt import dealt_hands, dealt_meld
from pinochle_sim.store.folder import RunFolder
from pinochle_sim.store.record import RunRecord
from pinochle_sim.store.scanning import played_in, scan

HANDS_CHECKED = 24


def fits_its_deals(folder: RunFolder, shard: range) -> bool:
    """Whether a shard's first hands fit their place, the players' names and the cards dealt."""
    record, rules = folder.record, folder.record.table_rules
    rows = {
        table: scan(folder, table, [shard], HANDS_CHECKED * places).collect()
        for table, places in (("hands", rules.sides), ("seats", rules.seats))
    }
    deal, rotation, side, strategy, dealer = (
        rows["hands"][name].to_numpy()
        for name in ("deal", "rotation", "side", "strategy", "dealer")
    )
    dealers = deal % rules.seats if record.dealer is None else record.dealer
    return bool(
        len(deal) * rules.seats == len(rows["seats"]) * rules.sides
        and np.array_equal(side, np.resize(np.arange(rules.sides), len(side)))
        and deal[0] == shard.start * (DEALS_PER_GAME if record.unit == "games" else 1)
        and ("game" in rows["hands"].columns) == (record.unit == "games")
        and rotation.max() + 1 == record.dealing.rotations(rules)
        and (strategy == np.take(record.names, (side + rotation) % rules.sides)).all()
        and (dealer == dealers).all()
        and all(_fits_the_cards(each.hands, record) for each in played_in(rows, rules))
    )


def _fits_the_cards(hands: Hands, record: RunRecord) -> bool:
    """No choice changes the upcard, a defender's cards, or the points that a hand holds."""
    rules, is_played = hands.rules, hands.suit >= 0
    if (hands.trick_points.sum(axis=0) != rules.trick_points)[is_played].any():
        return False
    if not rules.has_auction:
        return np.array_equal(packs(rules, record.dealing, hands.deals)[:, -1] % 4, hands.suit)
    sides = np.arange(rules.seats)[:, None] % rules.sides
    seat, hand = np.nonzero((sides != hands.bidding_side) & is_played)
    held, suit = dealt_hands(rules, record.dealing, hands.deals[hand], seat), hands.suit[hand]
    melds = dealt_meld(held, rules)[1][suit, np.arange(len(hand))]
    lengths = (held % 4 == suit[:, None]).sum(axis=1)
    return np.array_equal(
        [melds, lengths], [hands.seat_meld[seat, hand], hands.trump_length[seat, hand]]
    )
