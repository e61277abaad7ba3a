// WSU's simulator as a class. Some agents make worlds of their own with it, to try plans out.
#ifndef WUMPUSWORLD_H
#define WUMPUSWORLD_H
#include "Action.h"
#include "Percept.h"
#include "WorldState.h"

struct WumpusWorld {
    WorldState currentState;
    Percept currentPercept;
    int numActions;

    WumpusWorld(int size);
    void Initialize();
    void ExecuteAction(Action);
    Percept &GetPercept();
    bool GameOver();
    int GetScore();
    void Print();
};

#endif
