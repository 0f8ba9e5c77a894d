"""Reading a layout, as it is sent."""


def area(layout, place, seat=None):
    (found,) = (it for it in layout["areas"] if (it["place"], it.get("seat")) == (place, seat))
    return found


def said(holder):
    return [it["text"] for it in holder["notes"]]
