// A first agent. It walks east until it senses something, then goes home.
#include "MyAI.hpp"

// The actions are FORWARD, TURN_LEFT, TURN_RIGHT, SHOOT, GRAB and CLIMB.
Agent::Action MyAI::getAction(bool stench, bool breeze, bool glitter, bool bump, bool scream) {
    if (plan.empty() && (stench || breeze || glitter || bump)) {
        if (glitter) plan.push_back(GRAB);
        if (walked > 0) plan.insert(plan.end(), 2, TURN_LEFT);
        plan.insert(plan.end(), walked, FORWARD);
        plan.push_back(CLIMB);
    }
    if (plan.empty()) {
        walked++;
        return FORWARD;
    }
    Action action = plan.front();
    plan.pop_front();
    return action;
}
