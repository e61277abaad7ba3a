// The base class that UCI's agents include, for those that come without it.
#ifndef AGENT_LOCK
#define AGENT_LOCK

class Agent {
  public:
    enum Action { TURN_LEFT, TURN_RIGHT, FORWARD, SHOOT, GRAB, CLIMB };
    virtual Action getAction(bool stench, bool breeze, bool glitter, bool bump, bool scream) = 0;
};

#endif
