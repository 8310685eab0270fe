package dev.tributary.connection.smtp;

import java.nio.file.Path;
import java.util.List;

/** A message in plain text. Addresses are lists with commas between, and have been through {@link Addresses#check}. */
public record Mail(
        String from, String to, String cc, String bcc, String subject, String text, List<Path> attachments) {}
