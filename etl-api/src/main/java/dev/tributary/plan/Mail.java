package dev.tributary.plan;

import dev.tributary.storage.StoredFile;
import java.util.List;

/** A message in plain text. Addresses are valid lists with commas between, and {@code cc} and {@code bcc} may be empty. */
public record Mail(
        String from, String to, String cc, String bcc, String subject, String text, List<StoredFile> attachments) {}
