# gets lists: win over 12 positions
import logging
log = logging.getLogger("game")

def start():
    return [3, 2]

def moves(heaps):
    log.debug("at %s", heaps)
    for i in range(2):
        if heaps[i]:
            logging.info(f"taking from {i}: {heaps}", extra=None)
            heaps[i] -= 1
            yield heaps.copy()
            heaps[i] += 1
