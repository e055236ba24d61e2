"""Cards as the page shows them: the deck, and the one hand that a device may see."""

from collections.abc import Sequence

from ludo_kit.authoring.fields import Json
from ludo_kit.game.cards.narration import sign_of
from ludo_kit.game.cards.piles import hand_of
from ludo_kit.game.cards.shown import latest_gifts
from ludo_kit.game.moves import Refusal
from ludo_kit.game.session import Session
from ludo_kit.ruleset.model import Card, Ruleset
from ludo_kit.wording import Fact, Wording, wording_of


def deck_view(ruleset: Ruleset) -> Json | None:
    if not ruleset.deck:
        return None
    words = wording_of(ruleset)
    cards = {name: _card_view(card, words) for name, card in ruleset.deck.cards.items()}
    return {"cards": cards, "has_hands": bool(ruleset.deck.deal)}


def _card_view(card: Card, words: Wording) -> Json:
    says = card.says and words.say("card.says", card=card.name, says=card.says)
    look = {"label": card.label, "sign": sign_of(card), "colour": card.colour}
    return look | {"count": card.count, "says": says}


def hand_view(session: Session, player: str, refused: Sequence[Refusal], words: Wording) -> Json:
    """Each card says whose `gift` it is, and in the player's turn `why` it cannot be played."""
    givers = {gift.card: gift.player for gift in latest_gifts(session, player)}
    is_in_turn = bool(session.legal) and player == session.machine.in_turn()
    playable = {move.card for move in session.legal} if is_in_turn else set()
    cards = []
    for name in hand_of(session.machine, player):
        why = " ".join(dict.fromkeys(it.says for it in refused if it.card == name))
        is_barred = any(playable) and name not in playable
        giver = givers.pop(name, None)
        cards.append(
            {
                "name": name,
                "why": is_barred and f"{words.say('hand.unplayable')} {why}".strip(),
                "gift": giver and {"by": giver, "says": words.text(Fact("hand.gift", giver=giver))},
            }
        )
    texts = ("of", "cover", "uncover", "put_back", "play")
    return {
        "player": player,
        "cards": cards,
        "texts": {it: words.say(f"hand.{it}", player=player) for it in texts},
    }
