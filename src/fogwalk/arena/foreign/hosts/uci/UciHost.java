import fogwalk.Channel;

/** The host of a UCI agent in Java. Its orders are described in courses.py. */
final class UciHost {
    public static void main(String[] arguments) {
        Channel.open(arguments[1]);
        String fault = "did not build";
        try {
            Class<? extends Agent> kind = Class.forName(arguments[0]).asSubclass(Agent.class);
            fault = "crashed";
            Channel.answer("ready");
            for (Agent agent = null; ; ) {
                String[] order = Channel.order();
                if (order[0].equals("n")) agent = kind.getDeclaredConstructor().newInstance();
                else Channel.answer(act(agent, Integer.parseInt(order[1])));
            }
        } catch (Throwable error) {
            Channel.fail(fault, error);
        }
    }

    private static String act(Agent agent, int bits) {
        Agent.Action action =
            agent.getAction((bits & 1) > 0, (bits & 2) > 0, (bits & 4) > 0, (bits & 8) > 0, (bits & 16) > 0);
        if (action == null) return "!illegal action\tgetAction returned null";
        return action.name().replace("TURN_", "").toLowerCase(java.util.Locale.ROOT);
    }
}
