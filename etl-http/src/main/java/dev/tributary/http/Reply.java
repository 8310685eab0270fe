package dev.tributary.http;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** A whole reply to one request. */
public final class Reply implements AutoCloseable {
    private final URI address;
    private final int status;
    private final HttpHeaders headers;
    private final ReplyBody body;

    Reply(URI address, int status, HttpHeaders headers, ReplyBody body) {
        this.address = address;
        this.status = status;
        this.headers = headers;
        this.body = body;
    }

    /** Where it came from, after any redirect. */
    public URI address() {
        return address;
    }

    public int status() {
        return status;
    }

    public String header(String name) {
        return headers.firstValue(name).orElse("").strip();
    }

    /** The content from its first byte, each time that it is called. */
    public InputStream open() throws IOException {
        return header("Content-Encoding").equalsIgnoreCase("gzip")
                ? new GZIPInputStream(body.open(), 1 << 16)
                : body.open();
    }

    /** "X answered 404: the service's own words". Dataverse's error is an object, and a token service's a string. */
    public String describe() {
        Map<String, String> fields = Json.fieldsOf(this);
        String words = Stream.of("error", "error_description", "error/message", "error/code", "Message")
                .map(name -> fields.getOrDefault(name, ""))
                .filter(text -> !text.isBlank())
                .collect(joining(": "));
        // Not cut short: part of a secret that the service repeats could no longer be recognised and hidden.
        return Addresses.shown(address) + " answered " + status
                + (words.isEmpty()
                        ? ""
                        : ": " + words.replaceAll("[\\p{Cc}\\p{Cf}]+", " ").replaceFirst("[. ]+$", ""));
    }

    @Override
    public void close() {
        body.close();
    }
}
