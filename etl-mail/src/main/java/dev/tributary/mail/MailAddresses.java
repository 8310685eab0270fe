package dev.tributary.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.UnsupportedEncodingException;

/** Lists of mail addresses, with commas or semicolons between. */
final class MailAddresses {
    private MailAddresses() {}

    /** Returns how many there are. */
    static int check(String attribute, String list) {
        try {
            return parse(list).length;
        } catch (AddressException malformed) {
            throw new Mistake(attribute + "=" + Wording.quoted(list) + " is not a list of mail addresses: "
                    + malformed.getMessage() + ". Write it like ops@example.com, Data Team <data@example.com>.");
        }
    }

    static InternetAddress[] parse(String list) throws AddressException {
        if (list.strip().chars().anyMatch(Character::isISOControl)) {
            throw new AddressException("it has a line end or a control character");
        }
        // Outlook has taught people to write semicolons.
        InternetAddress[] addresses =
                InternetAddress.parse(list.strip().replaceAll(";(?=[^\"]*(\"[^\"]*\"[^\"]*)*$)", ","), true);
        for (InternetAddress address : addresses) {
            address.validate();
            try {
                // Parsing leaves a name as it was typed, and a header must be ASCII.
                address.setPersonal(address.getPersonal(), UTF_8.name());
            } catch (UnsupportedEncodingException impossible) {
                throw new IllegalStateException(impossible);
            }
        }
        return addresses;
    }
}
