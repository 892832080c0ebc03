package io.podcause.model;

/** The user named something that does not exist. */
public final class NotFound extends UserError {
    private static final long serialVersionUID = 1L;

    public NotFound(String message) {
        super(message);
    }
}
