// A first agent. It walks east until it senses something, then goes home.
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;

/** A new one is made for each world. */
public class MyAI extends Agent {
    private final Deque<Action> plan = new ArrayDeque<>();
    private int walked = 0;

    /** The actions are FORWARD, TURN_LEFT, TURN_RIGHT, SHOOT, GRAB and CLIMB. */
    public Action getAction(boolean stench, boolean breeze, boolean glitter, boolean bump, boolean scream) {
        if (plan.isEmpty() && (stench || breeze || glitter || bump)) {
            if (glitter) plan.add(Action.GRAB);
            if (walked > 0) plan.addAll(Collections.nCopies(2, Action.TURN_LEFT));
            plan.addAll(Collections.nCopies(walked, Action.FORWARD));
            plan.add(Action.CLIMB);
        }
        if (!plan.isEmpty()) return plan.remove();
        walked++;
        return Action.FORWARD;
    }
}
