// For agents that use WSU's WumpusWorld class and come without it. No game that is scored is played here.
#include <cstdlib>
#include <iostream>

#include "WumpusWorld.h"

static const Location START(1, 1);

static Location any_but_the_start(int size) {
    int index = 1 + rand() % (size * size - 1);
    return Location(1 + index % size, 1 + index / size);
}

static Location ahead(const Location &cell, Orientation way) {
    return Location(cell.X + (way == RIGHT) - (way == LEFT), cell.Y + (way == UP) - (way == DOWN));
}

static bool is_inside(const Location &cell, int size) {
    return cell.X >= 1 && cell.Y >= 1 && cell.X <= size && cell.Y <= size;
}

static Percept sense(const WorldState &state, bool bump, bool scream) {
    const Location &here = state.agentLocation;
    bool breeze = false;
    for (const Location &pit : state.pitLocations) breeze |= Adjacent(here, pit);
    bool stench = here == state.wumpusLocation || Adjacent(here, state.wumpusLocation);
    return Percept(stench, breeze, here == state.goldLocation && !state.agentHasGold, bump, scream);
}

WumpusWorld::WumpusWorld(int size) {
    currentState.worldSize = size;
    currentState.wumpusLocation = any_but_the_start(size);
    currentState.goldLocation = any_but_the_start(size);
    for (int index = 1; index < size * size; index++)
        if (rand() % 5 == 0) currentState.pitLocations.push_back(Location(1 + index % size, 1 + index / size));
    Initialize();
}

void WumpusWorld::Initialize() {
    WorldState &state = currentState;
    state.agentLocation = START;
    state.agentOrientation = RIGHT;
    state.agentAlive = state.agentHasArrow = state.agentInCave = state.wumpusAlive = true;
    state.agentHasGold = false;
    numActions = 0;
    currentPercept = sense(state, false, false);
}

void WumpusWorld::ExecuteAction(Action action) {
    WorldState &state = currentState;
    Location &here = state.agentLocation;
    Orientation &way = state.agentOrientation;
    bool bump = false, scream = false;
    if (action == GOFORWARD) {
        bump = !is_inside(ahead(here, way), state.worldSize);
        if (!bump) here = ahead(here, way);
        if (state.wumpusAlive && here == state.wumpusLocation) state.agentAlive = false;
        for (const Location &pit : state.pitLocations)
            if (here == pit) state.agentAlive = false;
    } else if (action == TURNLEFT || action == TURNRIGHT) {
        way = Orientation((way + (action == TURNLEFT ? 1 : 3)) % 4);
    } else if (action == GRAB && here == state.goldLocation) {
        state.agentHasGold = true;
    } else if (action == SHOOT && state.agentHasArrow) {
        state.agentHasArrow = false;
        for (Location cell = ahead(here, way); is_inside(cell, state.worldSize); cell = ahead(cell, way))
            scream |= state.wumpusAlive && cell == state.wumpusLocation;
        if (scream) state.wumpusAlive = false;
    } else if (action == CLIMB && here == START) {
        state.agentInCave = false;
    }
    numActions++;
    currentPercept = sense(state, bump, scream);
}

Percept &WumpusWorld::GetPercept() { return currentPercept; }

bool WumpusWorld::GameOver() { return !currentState.agentAlive || !currentState.agentInCave; }

int WumpusWorld::GetScore() {
    int score = -numActions;
    if (!currentState.agentHasArrow) score -= 9;
    if (!currentState.agentAlive) score -= 1000;
    if (currentState.agentHasGold && !currentState.agentInCave) score += 1000;
    return score;
}

void WumpusWorld::Print() {
    const Location &here = currentState.agentLocation;
    std::cout << "agent at (" << here.X << "," << here.Y << "), score " << GetScore() << std::endl;
}
