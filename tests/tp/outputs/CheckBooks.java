import com.adobe.epubcheck.tool.EpubChecker;

/** Runs EPUBCheck on many books in one JVM, whose start costs far more than a book does. */
public class CheckBooks {
    public static void main(String[] books) {
        int status = 0;
        for (String book : books) {
            status |= new EpubChecker().run(new String[] {"--quiet", book});
        }
        System.exit(status);
    }
}
