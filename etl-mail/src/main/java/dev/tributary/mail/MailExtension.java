package dev.tributary.mail;

import dev.tributary.plan.Extension;
import java.util.List;

/** Mail, through SMTP. */
public final class MailExtension implements Extension {
    @Override
    public List<Class<? extends Record>> elements() {
        return List.of(SmtpConnection.class, SendMail.class);
    }
}
