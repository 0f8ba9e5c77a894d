"""The name under which each change is hashed into its receipt.

Stored receipts hold these hashes, so a name must never change, even if its route is renamed. Otherwise a
request that is retried across an upgrade would be refused as a different one.
"""

CREATE_TABLE = "Tables.createTable"
CHANGE_TABLE = "Tables.changeTable"
REMATCH = "Tables.rematch"
REPLACE_JOIN_CODE = "Tables.replaceJoinCode"
JOIN_TABLE = "Seats.joinTable"
ANSWER_CLAIM = "Seats.answerClaim"
ADD_SEAT = "Seats.addSeat"
CHANGE_SEAT = "Seats.changeSeat"
ADD_CHIPS = "Seats.addChips"
REMOVE_SEAT = "Seats.removeSeat"
REPLACE_SEAT_TOKEN = "Seats.replaceSeatToken"
QUICK_MATCH = "Apps.quickMatch"


def of_move(operation_id: str) -> str:
    """The same over HTTP and over a socket, so that a retry may go by either."""
    return f"Actions.{operation_id}"
