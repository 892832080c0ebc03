package io.podcause.history.index;

import io.podcause.model.Json;
import io.podcause.model.Versioned;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConfig;

/** One SQLite connection, without the ceremony of JDBC. Values are always bound, never part of a statement. */
final class Database implements AutoCloseable {
    private static final int MAX_PREPARED = 48;

    private final Connection connection;

    /** By their text, the least recently used first. One that is in use is not here, so statements can nest. */
    private final Map<String, PreparedStatement> prepared = new LinkedHashMap<>();

    private long deadline;

    interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    interface RowAction {
        void accept(ResultSet row) throws SQLException;
    }

    private interface Use {
        void accept(PreparedStatement statement) throws SQLException;
    }

    Database(Path file) {
        try {
            connection = new SQLiteConfig().createConnection("jdbc:sqlite:" + file.toUri());
            allow(Duration.ofMinutes(1));
            ProgressHandler.setHandler(connection, 10_000, new ProgressHandler() {
                @Override
                protected int progress() {
                    return System.nanoTime() - deadline > 0 ? 1 : 0;
                }
            });
        } catch (SQLException e) {
            throw new IndexException(e);
        }
    }

    /** Statements that still run after this time from now are broken off. */
    void allow(Duration time) {
        deadline = System.nanoTime() + time.toNanos();
    }

    void run(String sql, Object... values) {
        runEach(sql, List.of(List.of(values)));
    }

    void runEach(String sql, List<? extends List<?>> rows) {
        use(sql, statement -> {
            for (List<?> values : rows) {
                bind(statement, values);
                if (statement.execute()) {
                    statement.getResultSet().close();
                }
            }
        });
    }

    <T> List<T> list(String sql, Row<T> row, Object... values) {
        List<T> rows = new ArrayList<>();
        forEach(sql, result -> rows.add(row.read(result)), values);
        return rows;
    }

    void forEach(String sql, RowAction action, Object... values) {
        use(sql, statement -> {
            bind(statement, List.of(values));
            try (ResultSet result = statement.executeQuery()) {
                while (result.next()) {
                    action.accept(result);
                }
            }
        });
    }

    /** The texts that a statement selects as its only column. */
    List<String> texts(String sql, Object... values) {
        return list(sql, row -> row.getString(1), values);
    }

    long number(String sql, Object... values) {
        return list(sql, row -> row.getLong(1), values).get(0);
    }

    /** The stored records that a statement selects as its only column. */
    <T extends Versioned> List<T> records(Class<T> type, String sql, Object... values) {
        return list(sql, row -> Json.read(row.getBytes(1), type), values).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    void inTransaction(Runnable work) {
        run("BEGIN");
        try {
            work.run();
            run("COMMIT");
        } catch (RuntimeException e) {
            try {
                run("ROLLBACK");
            } catch (IndexException none) {
                // After some errors, a full disk among them, SQLite has rolled back by itself.
                e.addSuppressed(none);
            }
            throw e;
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IndexException(e);
        }
    }

    /** Preparing a statement costs more than reading or writing one row. One that has failed is not used again. */
    private void use(String sql, Use work) {
        try {
            PreparedStatement known = prepared.remove(sql);
            PreparedStatement spare = known == null ? connection.prepareStatement(sql) : known;
            try {
                work.accept(spare);
                spare = prepared.put(sql, spare);
                if (prepared.size() > MAX_PREPARED) {
                    spare = prepared.remove(prepared.keySet().iterator().next());
                }
            } finally {
                if (spare != null) {
                    spare.close();
                }
            }
        } catch (SQLException e) {
            throw new IndexException(e);
        }
    }

    private static void bind(PreparedStatement statement, List<?> values) throws SQLException {
        for (int i = 0; i < values.size(); i++) {
            statement.setObject(i + 1, values.get(i));
        }
    }
}
