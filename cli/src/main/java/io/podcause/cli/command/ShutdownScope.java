package io.podcause.cli.command;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Uninterruptibles;
import io.podcause.model.Texts;
import io.podcause.model.UserError;
import io.podcause.runtime.service.Service;
import io.podcause.runtime.service.StatusServer;
import io.podcause.runtime.service.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a process has started. It is closed in reverse, when the command ends or the process is told to stop. */
public final class ShutdownScope implements AutoCloseable {

    private final Deque<AutoCloseable> started = new ConcurrentLinkedDeque<>();
    private final List<Service> services = new ArrayList<>();

    public ShutdownScope() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::close, "shutdown"));
    }

    public <T extends AutoCloseable> T add(T part) {
        started.push(part);
        if (part instanceof Service service) {
            services.add(service);
        }
        return part;
    }

    /** Serves until a service fails. */
    public int serve(StatusServer status) {
        awaitReady(status, Duration.ofDays(1));
        log().info("Ready. Listening on {}", status.url());
        Workers housekeeping = add(new Workers());
        housekeeping.start("heap", () -> HeapTrimmer.run(housekeeping));
        throw awaitFailure();
    }

    public void awaitReady(StatusServer status, Duration patience) {
        status.watch(services);
        services.forEach(service -> service.bindTo(status.metrics()));
        waitFor(() -> services.stream().allMatch(service -> service.notReady().isEmpty()), patience);
    }

    public RuntimeException awaitFailure() {
        return failure(anyFailure().handle((never, error) -> error).join());
    }

    /** A new folder, which is deleted at the end. */
    public Path scratchFolder() {
        try {
            Path folder = Files.createTempDirectory("podcause-");
            add(() -> MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE));
            return folder;
        } catch (IOException e) {
            throw new UserError("cannot make a temporary folder in " + System.getProperty("java.io.tmpdir"), e);
        }
    }

    /** Waits for something, and says whether it came in time. A service that fails meanwhile ends the wait. */
    public boolean waitFor(BooleanSupplier condition, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        CompletableFuture<Throwable> failed = anyFailure().handle((never, error) -> error);
        while (!condition.getAsBoolean()) {
            if (failed.isDone()) {
                throw failure(failed.join());
            }
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(25));
        }
        return true;
    }

    @Override
    public synchronized void close() {
        for (AutoCloseable part = started.poll(); part != null; part = started.poll()) {
            try {
                part.close();
            } catch (Exception e) {
                log().warn("While stopping: {}", Texts.rootMessage(e));
            }
        }
    }

    private CompletableFuture<Object> anyFailure() {
        return CompletableFuture.anyOf(services.stream().map(Service::failure).toArray(CompletableFuture[]::new));
    }

    private static RuntimeException failure(Throwable error) {
        return error.getCause() instanceof UserError known
                ? known
                : new IllegalStateException("a service has stopped", error);
    }

    /** It is no constant, because most commands log nothing, and the first logger takes a fifth of their time. */
    static Logger log() {
        return LoggerFactory.getLogger(ShutdownScope.class);
    }
}
