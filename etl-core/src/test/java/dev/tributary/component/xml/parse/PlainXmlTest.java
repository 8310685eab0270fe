package dev.tributary.component.xml.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.data.Words;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.xml.XmlParser;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import org.junit.jupiter.api.Test;

/** Whatever the quick path accepts, the parser accepts too, and reads the same. */
class PlainXmlTest {
    private static final String USUAL = """
            <all xmlns="urn:a" xmlns:i='http://www.w3.org/2001/XMLSchema-instance' xml:lang="en">\r
            \t<order id="1" note='"é" &amp; &#10;]]>' i:nil="true"/><!-- a - b <c> --><order\r
              id="" >€😀 &lt;&#x1F600;&apos;] -\r-<![CDATA[<&amp;\r
            ]]><p:a-long.name_1 xmlns:p="urn:p" p:type="😀"><i:b i:type='x'/></p:a-long.name_1 ></order\t>
            <x/></all>""";
    private static final List<String> WORDS = List.of(
            "<",
            ">",
            "/",
            "&",
            ";",
            "'",
            "\"",
            "=",
            " ",
            "\n",
            "\r",
            "\t",
            ":",
            "-",
            "--",
            "]",
            "]]>",
            "1",
            "a",
            "é",
            "?",
            "!",
            "#",
            "\0",
            "\1",
            "\177",
            "\u0085",
            "\uFFFE",
            "\uFFFF",
            "&#0;",
            "&#1;",
            "&#xD800;",
            "&#xFFFF;",
            "&#x110000;",
            "&#X41;",
            "&#13;",
            "&nbsp;",
            "p:",
            "xml:",
            "xmlns:",
            " id='2'",
            " xml:id=' a '",
            " xmlns:p=''",
            " xmlns=''",
            " xmlns:xml='u'",
            " xmlns:i='u'",
            " xmlns='http://www.w3.org/XML/1998/namespace'",
            "<a>",
            "</x>",
            "<?a b?>",
            "</all>");
    private static final List<String> BAD_BYTES =
            List.of("80", "C0AF", "C3", "E080AF", "EDA080", "F08080AF", "F4908080", "F8888080", "FF");

    private final XMLInputFactory factory = XmlParser.readersOf(XmlParser.newMapper());

    @Test
    void readsTheUsual() {
        byte[] xml = USUAL.getBytes(UTF_8);
        assertThat(plain(xml)).isEqualTo(parsed(xml)).contains("xsi:nil=true", "€😀 <😀'] -\n-<&amp;\n");
    }

    @Test
    void leavesToTheParserWhatItWouldReadDifferently() {
        Random random = new Random(1);
        int accepted = 0;
        for (int round = 0; round < 30_000; round++) {
            byte[] xml = USUAL.getBytes(UTF_8);
            for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
                xml = changed(xml, random);
            }
            try {
                assertThat(plain(xml)).as(new String(xml, UTF_8)).isEqualTo(parsed(xml));
                accepted++;
            } catch (PlainXml.Unusual unusual) {
                // It may decline anything.
            }
        }
        assertThat(accepted).isGreaterThan(1000);
    }

    private static byte[] changed(byte[] xml, Random random) {
        int at = 2 + random.nextInt(xml.length - 2);
        int after = Math.min(xml.length, at + random.nextInt(2) * random.nextInt(4));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(xml, 0, at);
        switch (random.nextInt(10)) {
            case 0 -> out.writeBytes(HexFormat.of().parseHex(BAD_BYTES.get(random.nextInt(BAD_BYTES.size()))));
            case 1 -> {}
            default -> out.writeBytes(WORDS.get(random.nextInt(WORDS.size())).getBytes(UTF_8));
        }
        out.write(xml, after, xml.length - after);
        return out.toByteArray();
    }

    private static String plain(byte[] xml) {
        return describe(new PlainXml(Arrays.copyOf(xml, xml.length + Words.PADDING), 0, "a"));
    }

    private String parsed(byte[] xml) {
        try {
            return describe(new ParsedXml(factory, new ByteArrayInputStream(xml), null, "a"));
        } catch (RunFailure failure) {
            return failure.getMessage();
        }
    }

    private static String describe(XmlEvents xml) {
        Utf8Buffer all = new Utf8Buffer(0);
        for (int event = xml.next(true); event != XMLStreamConstants.END_DOCUMENT; event = xml.next(true)) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                all.append("{" + xml.element() + " at " + xml.position());
                for (int index = 0; index < xml.attributeCount(); index++) {
                    XmlName name = xml.attribute(index);
                    all.append(" " + name + " " + name.inPaths() + "=" + xml.attributeValue(index));
                }
                all.append("}");
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                all.append("{/" + xml.element() + " at " + xml.position() + "}");
            } else if (event != XMLStreamConstants.COMMENT) {
                xml.appendText(all);
            }
        }
        return all.toString();
    }
}
