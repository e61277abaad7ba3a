package wumpusworld;

/** A cell with a priority, for agents that come without this class. */
public class Location implements Comparable {
    public int x, y, prio;

    public Location(int x, int y) { this(x, y, 0); }

    public Location(int x, int y, int prio) {
        this.x = x;
        this.y = y;
        this.prio = prio;
    }

    public int compareTo(Object other) { return Integer.compare(prio, ((Location) other).prio); }
}
