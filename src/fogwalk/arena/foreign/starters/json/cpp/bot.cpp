// A first fogwalk bot. In a cave it walks east until it senses something, then goes home.
// It reads one JSON message to a line, and answers each percept with an action.
#include <algorithm>
#include <deque>
#include <iostream>
#include <random>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

// Just enough JSON: the values under a key, as text. A number, string or boolean is one value.
vector<string> values(const string &message, const string &key) {
    size_t from = message.find('"' + key + "\":");
    if (from == string::npos) return {};
    string text;
    int depth = 0;
    for (char c : message.substr(from + key.size() + 3)) {
        if (depth == 0 && (c == ',' || c == '}')) break;
        depth += (c == '[') - (c == ']');
        if (c != '[' && c != ']' && c != '"') text += c;
    }
    vector<string> found;
    istringstream items(text);
    for (string item; getline(items, item, ',');) found.push_back(item);
    return found;
}

struct Bot {
    vector<string> actions;
    mt19937 dice;
    int walked = 0;
    deque<string> plan;

    // Called for each game; the briefing has the rules, the actions, the size and the start.
    void start(const string &briefing) {
        actions = values(briefing, "actions");
        dice.seed(stoll(values(briefing, "seed")[0]));
        walked = 0;
        plan.clear();
    }

    string act(const string &percept) {
        // Not a cave: wander, but never give up, which is the last action.
        if (!count(actions.begin(), actions.end(), "climb")) return actions[dice() % (actions.size() - 1)];

        auto senses = [&](const string &name) { return values(percept, name)[0] == "true"; };
        if (plan.empty() && (senses("glitter") || senses("breeze") || senses("stench") || senses("bump"))) {
            if (senses("glitter")) plan.push_back("grab");
            if (walked) plan.insert(plan.end(), 2, "left");
            plan.insert(plan.end(), walked, "forward");
            plan.push_back("climb");
        }
        if (plan.empty()) {
            walked++;
            return "forward";
        }
        string action = plan.front();
        plan.pop_front();
        return action;
    }
};

int main() {
    Bot bot;
    for (string message; getline(cin, message);) {
        string type = values(message, "type")[0];
        if (type == "start") bot.start(message);
        if (type == "percept") {
            string action = bot.act(message);
            cout << "{\"action\": \"" << action << "\"}" << endl;
        }
    }
}
