package io.podcause.collector.api;

import io.podcause.collector.Kind;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.util.JsonParserDelegate;

/** A parser that skips the large fields that podcause never reads. They are about two thirds of a pod. */
final class PruningParser extends JsonParserDelegate {
    private final boolean pod;
    private final boolean configMap;

    PruningParser(Kind kind, JsonParser parser) {
        super(parser);
        this.pod = kind == Kind.POD;
        this.configMap = kind == Kind.CONFIG_MAP;
    }

    @Override
    public @Nullable String nextName() {
        String name = delegate.nextName();
        while (name != null && unread(name)) {
            delegate.nextToken();
            delegate.skipChildren();
            name = delegate.nextName();
        }
        return name;
    }

    /** A label can also be called "env". A container's field differs in that its object is an item of a list. */
    private boolean unread(String name) {
        // Only its managed fields say when a ConfigMap was last changed.
        return (name.equals("managedFields") && !configMap)
                || (pod
                        && (name.equals("env") || name.equals("volumeMounts"))
                        && delegate.streamReadContext().getParent().inArray());
    }
}
