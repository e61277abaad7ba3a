/** What an agent for UIC's course senses. As there, one object serves a whole game. */
class TransferPercept {
    int bits;

    public boolean getStench() { return (bits & 1) > 0; }
    public boolean getBreeze() { return (bits & 2) > 0; }
    public boolean getGlitter() { return (bits & 4) > 0; }
    public boolean getBump() { return (bits & 8) > 0; }
    public boolean getScream() { return (bits & 16) > 0; }
}
