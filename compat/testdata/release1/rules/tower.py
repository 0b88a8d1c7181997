"""Go down a round tower a floor at a time, doubling the room's number. Some low rooms are dead ends."""
rooms = 2 ** 14

def nested(depth, value):
    return nested(depth - 1, value) if depth else value

def start(floor):
    return floor * rooms

def moves(place):
    floor, room = divmod(place, rooms)
    if floor == 0 or floor < 6 and room % 32 in (3, 13, 22):
        return []
    doors = [(floor - 1) * rooms + (2 * room + side) % rooms for side in (0, 1)]
    if floor == 16 and room == 9999:
        doors = nested(200, doors)  # these moves alone take 200 nested calls
    return doors
