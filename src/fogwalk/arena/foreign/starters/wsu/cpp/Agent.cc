// A first agent. It walks east until it senses something, then goes home.
#include "Agent.h"

void Agent::Initialize() {
    walked = 0;
    plan.clear();
}

// The actions are GOFORWARD, TURNLEFT, TURNRIGHT, GRAB, SHOOT and CLIMB.
Action Agent::Process(Percept &percept) {
    if (plan.empty() && (percept.Stench || percept.Breeze || percept.Glitter || percept.Bump)) {
        if (percept.Glitter) plan.push_back(GRAB);
        if (walked > 0) plan.insert(plan.end(), 2, TURNLEFT);
        plan.insert(plan.end(), walked, GOFORWARD);
        plan.push_back(CLIMB);
    }
    if (plan.empty()) {
        walked++;
        return GOFORWARD;
    }
    Action action = plan.front();
    plan.pop_front();
    return action;
}

void Agent::GameOver(int score) {}
