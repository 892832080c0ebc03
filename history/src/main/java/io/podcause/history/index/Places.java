package io.podcause.history.index;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.Arrays;
import java.util.function.LongPredicate;

/** Finds the places of all incidents that meet some criteria. It keeps the latest, since a page asks every few seconds. */
final class Places {
    private static final int MAX_KEPT_BYTES = 8 << 20;
    private static final int BYTES_OF_CRITERIA = 16 << 10;

    private final Cache<Criteria, long[]> kept = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(MAX_KEPT_BYTES)
            .weigher((Criteria criteria, long[] places) -> BYTES_OF_CRITERIA + places.length * Long.BYTES)
            .build();

    /** The result must be asked about places in ascending order. */
    LongPredicate matching(Criteria criteria, Database database) {
        if (criteria.matchesAll()) {
            return place -> true;
        }
        long[] places = kept.asMap().computeIfAbsent(criteria, key -> read(key, database));
        return new LongPredicate() {
            private int next;

            @Override
            public boolean test(long place) {
                while (next < places.length && places[next] < place) {
                    next++;
                }
                return next < places.length && places[next] == place;
            }
        };
    }

    /** Call it when an incident has changed. */
    void forget() {
        kept.invalidateAll();
    }

    /** They come as one text, because the driver needs three times as long to hand over a row as SQLite needs to find it. */
    private static long[] read(Criteria criteria, Database database) {
        return database.list(
                        "SELECT count(*), coalesce(group_concat(place), '') FROM (" + criteria.placesSql() + ")",
                        row -> parse(row.getInt(1), row.getBytes(2)),
                        criteria.placesValues())
                .get(0);
    }

    private static long[] parse(int count, byte[] commaSeparated) {
        long[] numbers = new long[count];
        for (int i = 0, at = 0; i < count; i++, at++) {
            long number = 0;
            while (at < commaSeparated.length && commaSeparated[at] != ',') {
                number = number * 10 + (commaSeparated[at++] - '0');
            }
            numbers[i] = number;
        }
        Arrays.sort(numbers);
        return numbers;
    }
}
