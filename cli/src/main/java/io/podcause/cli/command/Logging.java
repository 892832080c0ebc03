package io.podcause.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.spi.ContextAwareBase;
import ch.qos.logback.core.status.NopStatusListener;

/** Sets up the log. In XML, the same would make every start load hundreds of classes more. */
public final class Logging extends ContextAwareBase implements Configurator {
    @Override
    public ExecutionStatus configure(LoggerContext loggers) {
        loggers.getStatusManager().add(new NopStatusListener());
        loggers.getLogger("io.podcause").setLevel(level("PODCAUSE_LOG", Level.INFO));
        loggers.getLogger("org.apache.kafka").setLevel(level("PODCAUSE_KAFKA_LOG", Level.ERROR));
        loggers.getLogger("kafka").setLevel(level("PODCAUSE_KAFKA_LOG", Level.ERROR));
        // It repeats each refused login, which podcause reports in its own words.
        loggers.getLogger("org.apache.kafka.clients.NetworkClient").setLevel(level("PODCAUSE_KAFKA_LOG", Level.OFF));

        Logger root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
        // Other libraries quote URLs and headers, and podcause reports their failures itself.
        root.setLevel(Level.OFF);
        root.addAppender(standardError(loggers));
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    private static Level level(String variable, Level usual) {
        return Level.toLevel(System.getenv(variable), usual);
    }

    private static ConsoleAppender<ILoggingEvent> standardError(LoggerContext loggers) {
        PatternLayoutEncoder encoder = new PatternLayoutEncoder();
        encoder.setContext(loggers);
        encoder.setCharset(UTF_8);
        encoder.setPattern("%d{yyyy-MM-dd'T'HH:mm:ss'Z',UTC} %-5level %msg%n%nopex");
        encoder.start();
        ConsoleAppender<ILoggingEvent> appender = new ConsoleAppender<>();
        appender.setContext(loggers);
        appender.setTarget("System.err");
        appender.setEncoder(encoder);
        appender.start();
        return appender;
    }
}
