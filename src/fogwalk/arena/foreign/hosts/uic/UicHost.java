import fogwalk.Channel;

/** The host of an agent for UIC's course. Its orders are described in courses.py. */
final class UicHost {
    private static final String[] WORDS = {"forward", "right", "left", "grab", "shoot", "no-op"};

    public static void main(String[] arguments) {
        Channel.open(arguments[1]);
        Channel.answer("ready");
        AgentFunction agent = null;
        TransferPercept percept = null;
        boolean wasUnknown = false; // the course ignores such an action, so a bump or a scream lasts
        try {
            while (true) {
                String[] order = Channel.order();
                if (order[0].equals("n")) {
                    agent = new AgentFunction();
                    percept = new TransferPercept();
                    wasUnknown = false;
                    continue;
                }
                if (!wasUnknown) percept.bits = Integer.parseInt(order[1]);
                int action = agent.process(percept);
                wasUnknown = action < Action.GO_FORWARD || action > Action.NO_OP;
                Channel.answer(wasUnknown ? "no-op" : WORDS[action - Action.GO_FORWARD]);
            }
        } catch (Throwable error) {
            Channel.fail("crashed", error);
        }
    }
}
