package wumpusworld;

import fogwalk.Channel;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;

/** The real game: a World that passes each action on to fogwalk. The lines are described in bth.py. */
final class BthHost extends World {
    /** Unwinds an agent that goes on acting after its game. It is an Error so that `catch (Exception)` lets it by. */
    private static final class GameOver extends Error {}

    private static final int MAX_LATE_ACTIONS = 1000;
    private int lateActions;

    private BthHost(int size) {
        super(size);
        mark(1, 1, UNKNOWN, true); // the rules may start the player elsewhere
        listen();
    }

    public static void main(String[] arguments) {
        Channel.open(arguments[1]);
        String fault = "did not build";
        try {
            Constructor<? extends Agent> maker =
                Class.forName(arguments[0]).asSubclass(Agent.class).getDeclaredConstructor(World.class);
            fault = "crashed";
            while (true) {
                Channel.answer("ready");
                play(maker, new BthHost(Integer.parseInt(Channel.order()[0])));
            }
        } catch (NoSuchMethodException error) {
            Channel.fail(fault, error, "it needs its own edits to the course's engine, which makes it from a World alone");
        } catch (Throwable error) {
            Channel.fail(fault, error);
        }
    }

    private static void play(Constructor<? extends Agent> maker, World world) throws ReflectiveOperationException {
        try {
            Agent agent = maker.newInstance(world);
            while (!world.ended) agent.doAction();
        } catch (Throwable error) {
            if (!world.ended) throw error;
        }
    }

    @Override
    public boolean doAction(String action) {
        if (ended) {
            if (++lateActions > MAX_LATE_ACTIONS) throw new GameOver();
            return false;
        }
        Channel.answer(action.matches("[a-z]") ? action : "?");
        return listen();
    }

    /** Takes in what fogwalk tells, and returns whether the action had its effect. */
    private boolean listen() {
        String[] words = Channel.order();
        List<String> facts = Arrays.asList(words);
        playerX = Integer.parseInt(words[0]);
        playerY = Integer.parseInt(words[1]);
        facing = Integer.parseInt(words[2]);
        points = Integer.parseInt(words[3]);
        trapped = facts.contains("in_pit");
        arrowSpent = !facts.contains("arrow");
        rich = facts.contains("gold");
        ended = facts.contains("over");
        if (facts.contains("wumpus_dead") && !killed) clearWumpus();
        mark(playerX, playerY, UNKNOWN, false);
        mark(playerX, playerY, STENCH, facts.contains("stench"));
        mark(playerX, playerY, BREEZE, facts.contains("breeze"));
        mark(playerX, playerY, GLITTER, facts.contains("glitter"));
        mark(playerX, playerY, WUMPUS, facts.contains("died"));
        if (trapped) mark(playerX, playerY, PIT, true);
        return facts.contains("worked");
    }
}
