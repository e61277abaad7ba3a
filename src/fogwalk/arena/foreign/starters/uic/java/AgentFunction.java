// A first agent. It follows the wall until it senses danger, then waits for the game to end.

/** A new one is made for each game. */
class AgentFunction {
    /** The actions are GO_FORWARD, TURN_LEFT, TURN_RIGHT, GRAB, SHOOT and NO_OP. */
    public int process(TransferPercept percept) {
        if (percept.getGlitter()) return Action.GRAB;
        if (percept.getBreeze() || percept.getStench()) return Action.NO_OP;
        if (percept.getBump()) return Action.TURN_LEFT;
        return Action.GO_FORWARD;
    }

    public String getAgentName() {
        return "My agent";
    }
}
