// The host of a UCI agent in C++.
#include "host.hpp"

#include "MyAI.hpp"

int main(int, char **arguments) {
    static const char *const actions[] = {"left\n", "right\n", "forward\n", "shoot\n", "grab\n", "climb\n"};
    Agent *agent = nullptr;
    return fogwalk::serve(arguments[1], [&](char order, int bits) {
        if (order == 'n') {
            delete agent;  // through the base class, as the course does
            agent = new MyAI();
        } else if (order == 'p') {
            unsigned action = agent->getAction(bits & 1, bits & 2, bits & 4, bits & 8, bits & 16);
            fogwalk::say(action < 6 ? actions[action] : "?a number outside the enum\n");
        }
    });
}
