#include "io/takes/foreign.h"

enum {
    SEARCHED_BYTES = 4096
};

#define LOAD_WITH(tool)                                                                            \
    "load it with " tool ", then save a CSV file or pass the array or data frame"
#define SAVE_SHEET "save the sheet as CSV"
#define MAT_FILE "a MATLAB MAT file"
#define MAT_WAY_IN                                                                                 \
    "use MATLAB's writematrix, or " LOAD_WITH("scipy.io.loadmat (h5py for version 7.3)")
#define XML_WAY_IN "export CSV, BVH or C3D from the program that wrote it"
#define JSON_WAY_IN LOAD_WITH("pandas.read_json or jsonlite")

static const struct {
    const char *start;
    const char *holds; /* near the start; or NULL */
    const char *kind, *way_in;
} SIGNATURES[] = {
    {"PK\3\4", ".npy", "a NumPy archive (npz)", LOAD_WITH("numpy.load")},
    {"PK\3\4", "[Content_Types].xml", "an Excel workbook", SAVE_SHEET},
    {"PK\3\4", "xl/", "an Excel workbook", SAVE_SHEET},
    {"PK\3\4", "docProps/", "an Excel workbook", SAVE_SHEET},
    {"PK\3\4", "opendocument", "an OpenDocument workbook", SAVE_SHEET},
    {"PK\3\4", NULL, "a zip archive", "unpack it or, if it is a workbook, " SAVE_SHEET},
    {"\xD0\xCF\x11\xE0", NULL, "an Excel workbook (xls)", SAVE_SHEET},
    {"MATLAB ", " MAT-file", MAT_FILE, MAT_WAY_IN},
    {"", "\x89HDF\r\n", "an HDF5 file", /* which may open with a block of its user's */
     "export CSV from the program that wrote it, or " LOAD_WITH("h5py or pandas.read_hdf")},
    {"\x93NUMPY", NULL, "a NumPy array (npy)", LOAD_WITH("numpy.load")},
    {"\x1F\x8B", NULL, "compressed with gzip", "unpack it (gunzip), or use readRDS if R saved it"},
    {"BZh", "1AY&SY", "compressed with bzip2", "unpack it (bunzip2)"},
    {"\xFD\x37zXZ", NULL, "compressed with xz", "unpack it (unxz)"},
    {"\x28\xB5\x2F\xFD", NULL, "compressed with zstd", "unpack it (unzstd)"},
    {"PAR1\x15", NULL, "a Parquet file", LOAD_WITH("pandas.read_parquet")},
    {"\x80\x04\x95", NULL, "a Python pickle", LOAD_WITH("the program that wrote it")},
    {"\x80\x05\x95", NULL, "a Python pickle", LOAD_WITH("the program that wrote it")},
    {"Kaydara FBX", NULL, "an FBX file", "export it as BVH, C3D or CSV"},
    {"SQLite format 3", NULL, "an SQLite database", "export the table as CSV"}};

static infocap_status refuse(infocap_context *context, const ic_file *file, const char *kind,
                             const char *way_in) {
    return IC_FAIL(context, INFOCAP_ERROR_FORMAT, "%s is %s, which is not read directly: %s",
                   file->path, kind, way_in);
}

static bool holds(const ic_file *file, const char *text) {
    return ic_find_bytes(file->bytes, (size_t)ic_min(file->size, SEARCHED_BYTES), text,
                         strlen(text));
}

/* Windows programs write JSON and XML in UTF-16, whose low bytes show the brackets. */
static infocap_status refuse_wide_text(infocap_context *context, const ic_file *file) {
    const bool is_big_endian = strncmp(file->bytes, "\xFE\xFF", 2) == 0;
    if (!is_big_endian && strncmp(file->bytes, "\xFF\xFE", 2) != 0)
        return INFOCAP_OK;
    IC_SCRATCH(context, scratch);
    const int64_t size = file->size / 2 - 1;
    char *low = IC_TRY_ARRAY(context, scratch, char, size + IC_FILE_PADDING);
    IC_FOR (context, i, size, 1)
        low[i] = file->bytes[2 * (i + 1) + is_big_endian];
    return ic_refuse_foreign_text(context, &(ic_file){file->path, low, size, NULL});
}

/* Version 4, which Dymola and some loggers still write, has no signature. It opens with five small
 * integers: a type, rows, columns, a flag, and the size of the name that follows. */
static bool is_old_mat(const ic_file *file) {
    const unsigned char *at = (const unsigned char *)file->bytes;
    return file->size > 20 && at[0] <= 52 && memcmp(at + 1, "\0\0", 3) == 0 && at[12] <= 1 &&
           memcmp(at + 13, "\0\0", 3) == 0 && memcmp(at + 17, "\0\0", 3) == 0 && at[16] > 1 &&
           strlen(file->bytes + 20) + 1 == at[16];
}

infocap_status ic_refuse_foreign_bytes(infocap_context *context, const ic_file *file) {
    for (int64_t i = 0; i < IC_COUNT(SIGNATURES); i++)
        if (strncmp(file->bytes, SIGNATURES[i].start, strlen(SIGNATURES[i].start)) == 0 &&
            (!SIGNATURES[i].holds || holds(file, SIGNATURES[i].holds)))
            return refuse(context, file, SIGNATURES[i].kind, SIGNATURES[i].way_in);
    if (is_old_mat(file))
        return refuse(context, file, MAT_FILE, MAT_WAY_IN);
    return refuse_wide_text(context, file);
}

/* A table may open with brackets too, in a title or as a vector, so both ends count. */
infocap_status ic_refuse_foreign_text(infocap_context *context, const ic_file *file) {
    static const char SPACES[] = " \t\r\n";
    const char *first = file->bytes + strspn(file->bytes, SPACES);
    if (!*first)
        return INFOCAP_OK;
    const char second = first[1 + strspn(first + 1, SPACES)];
    const char *last = file->bytes + file->size - 1;
    while (strchr(SPACES, *last))
        last--;
    if (strncmp(first, "<?xml", 5) == 0 ||
        (*first == '<' && *last == '>' && (strstr(first, "</") || last[-1] == '/')))
        return refuse(context, file,
                      holds(file, "<mvnx") ? "an XML file (Xsens MVNX)" : "an XML file",
                      XML_WAY_IN);
    const bool opens = *first == '{' ? second == '"' : *first == '[' && strchr("[{\"", second);
    if ((opens && strchr("]}", *last)) || (*first == '[' && strchr(first, ']') == last))
        return refuse(context, file, "a JSON file", JSON_WAY_IN);
    return INFOCAP_OK;
}
