#pragma once
#include <deque>

#include "Agent.hpp"

// A new one is made for each world.
class MyAI : public Agent {
  public:
    Action getAction(bool stench, bool breeze, bool glitter, bool bump, bool scream);

  private:
    int walked = 0;
    std::deque<Action> plan;
};
