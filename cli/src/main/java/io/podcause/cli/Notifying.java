package io.podcause.cli;

import io.micrometer.core.instrument.MeterRegistry;
import io.podcause.diagnosis.Rules;
import io.podcause.notifier.Audience;
import io.podcause.notifier.NotifierService;
import io.podcause.notifier.receiver.DeadMansSwitch;
import io.podcause.notifier.receiver.Outgoing;
import io.podcause.runtime.Kafka;
import io.podcause.runtime.Proxies;
import java.time.Clock;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that the notifier needs, gathered and checked before anything slow starts. */
record Notifying(
        Audience audience,
        Supplier<Audience> reread,
        @Nullable DeadMansSwitch deadMansSwitch,
        Outgoing outgoing) {

    static Notifying of(Settings settings, Flags.Receivers flags, Rules rules, Console console) {
        Set<String> causes = rules.causes();
        return new Notifying(
                settings.audience(flags.receivers(), causes),
                () -> settings.reread().audience(flags.receivers(), causes),
                flags.deadMansSwitch(settings),
                new Outgoing(settings.caBundle().orElse(null), new Proxies(console.environment()), Clock.systemUTC()));
    }

    NotifierService start(Kafka kafka, @Nullable String instance, MeterRegistry metrics, Lifetime lifetime) {
        lifetime.add(outgoing);
        NotifierService notifier = lifetime.add(new NotifierService(outgoing, kafka, instance, metrics));
        lifetime.add(new Reloader(audience, reread, notifier::serve, metrics));
        if (deadMansSwitch != null) {
            notifier.keepCalling(deadMansSwitch);
        }
        return notifier;
    }
}
