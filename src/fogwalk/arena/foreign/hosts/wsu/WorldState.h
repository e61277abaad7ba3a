// What WSU's agents expect of this header, for those that come without it.
#ifndef WORLDSTATE_H
#define WORLDSTATE_H
#include <vector>

#include "Location.h"
#include "Orientation.h"

struct WorldState {
    int worldSize;
    Location agentLocation, wumpusLocation, goldLocation;
    Orientation agentOrientation;
    std::vector<Location> pitLocations;
    bool agentAlive, agentHasArrow, agentHasGold, agentInCave, wumpusAlive;
};

#endif
