package io.podcause.history.index;

import io.podcause.history.query.Facet;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.List;

/**
 * A packed copy of what a summary counts, with one row for the incidents of about half an hour. Reading one row for
 * each incident would take seconds where these take milliseconds.
 */
final class Blocks {
    private static final int BLOCK_BITS = Schema.TIE_BITS + 11;
    private static final int LONGS_PER_INCIDENT = 3;

    private Blocks() {}

    /** Open and resolved incidents are packed apart, because a period limits only the places of the resolved. */
    record Key(boolean open, long number) {
        static Key of(boolean open, long place) {
            return new Key(open, place >> BLOCK_BITS);
        }
    }

    interface Visitor {
        /** {@code started} is in epoch seconds. {@code cause} and {@code workload} are ids in the table of names. */
        void visit(long place, long started, int cause, int workload);
    }

    /** Makes a block agree with the tables of incidents and names. */
    static void repack(Database database, Key key) {
        List<long[]> incidents = database.list(
                """
                SELECT place, started, c.id << 32 | w.id FROM incident i
                CROSS JOIN name c ON c.facet = ? AND c.value = cause
                CROSS JOIN name w ON w.facet = ? AND w.value = i.qualified
                WHERE place >= ? AND place < ? AND open = ? ORDER BY place""",
                row -> new long[] {row.getLong(1), row.getLong(2), row.getLong(3)},
                Facet.CAUSE.word(),
                Schema.QUALIFIED,
                key.number << BLOCK_BITS,
                (key.number + 1) << BLOCK_BITS,
                key.open);
        database.run("DELETE FROM block WHERE open = ? AND number = ?", key.open, key.number);
        if (!incidents.isEmpty()) {
            byte[] packed = new byte[incidents.size() * LONGS_PER_INCIDENT * Long.BYTES];
            incidents.forEach(wrap(packed).asLongBuffer()::put);
            database.run("INSERT INTO block VALUES (?, ?, ?)", key.open, key.number, packed);
        }
    }

    /** Visits the open or the resolved incidents from a place on, in the order of their places. */
    static void scan(Database database, boolean open, long fromPlace, Visitor visitor) {
        database.forEach(
                "SELECT incidents FROM block WHERE open = ? AND number >= ? ORDER BY number",
                row -> visit(row.getBytes(1), fromPlace, visitor),
                open,
                fromPlace >> BLOCK_BITS);
    }

    private static void visit(byte[] block, long fromPlace, Visitor visitor) {
        LongBuffer values = wrap(block).asLongBuffer();
        while (values.hasRemaining()) {
            long place = values.get();
            long started = values.get();
            long names = values.get();
            if (place >= fromPlace) {
                visitor.visit(place, started, (int) (names >> 32), (int) names);
            }
        }
    }

    private static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
