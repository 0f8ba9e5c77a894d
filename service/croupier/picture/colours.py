"""The picture's colours, and the palette in which it is saved."""

Colour = tuple[int, int, int]

FELT, SHADE, PRIVATE_GROUND = (22, 104, 68), (12, 60, 42), (24, 44, 92)
WHITE, PALE, FADED = (255, 255, 255), (200, 228, 212), (128, 168, 148)
GOLD, BRONZE = (255, 208, 72), (104, 76, 12)
BLACK, RED, BACK = (20, 20, 24), (200, 24, 36), (44, 84, 172)
WILD_FACE, UNUSED_FACE = (255, 236, 160), (148, 160, 156)
NAMED = {"green": (16, 140, 56), "red": RED, "purple": (128, 64, 184)}

_INKS_BY_GROUND = {
    **dict.fromkeys((FELT, SHADE, PRIVATE_GROUND, BRONZE), (WHITE, PALE, FADED, GOLD)),
    **dict.fromkeys((WHITE, WILD_FACE, UNUSED_FACE), (BLACK, RED)),
    **dict.fromkeys((BACK, *NAMED.values()), (WHITE,)),
    GOLD: (BLACK,),
}
_STEPS = 7


def palette() -> list[int]:
    """Each ground, and the steps from it to each of its inks, which keep the edges of letters smooth."""
    colours = dict.fromkeys(
        tuple(start + (end - start) * step // _STEPS for start, end in zip(ground, ink, strict=True))
        for ground, inks in _INKS_BY_GROUND.items()
        for ink in inks
        for step in range(_STEPS + 1)
    )
    return [channel for colour in colours for channel in colour]
