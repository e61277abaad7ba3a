package wumpusworld;

/** What an agent for BTH's course implements. */
public interface Agent {
    void doAction();
}
