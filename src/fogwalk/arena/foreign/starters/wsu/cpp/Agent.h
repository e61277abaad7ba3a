#pragma once
#include <deque>

#include "Action.h"
#include "Percept.h"

// A new one is made for each world, and is kept for all the tries of that world.
class Agent {
  public:
    void Initialize();  // before each try
    Action Process(Percept &percept);
    void GameOver(int score);  // after each try

  private:
    int walked;
    std::deque<Action> plan;
};
