/* Data files as people and spreadsheets save them. */
#include "base/memory.h"
#include "formats/data/route.h"
#include "tests/support/scratch.h"
#include "trogc/data/data.h"

TestSuite(data_read, .init = scratch_enter, .fini = scratch_leave);

static bool open_text(const char *path, const char *text, PackedData *data, const Diagnostics *diagnostics) {
    const DataFile *file = data_read(scratch_arena(), path, bytes_of_text(text), diagnostics);
    if (!file) {
        return false;
    }
    Buffer bytes = {0};
    cr_assert(data_pack(file, &bytes, diagnostics));
    cr_assert(packed_open((Bytes){arena_copy(scratch_arena(), bytes.data, bytes.size), bytes.size}, data));
    buffer_free(&bytes);
    return true;
}

/* As JSON without its spaces, and with ' for ". */
static const char *shown(PackedValue value) {
    Buffer text = {0};
    data_unpack(&(PackedData){DATA_FORM_JSON, .root = value}, "a.json", &text);
    char *start = arena_string(scratch_arena(), buffer_text(&text));
    char *end = start;
    bool in_string = false;
    for (const char *at = start; *at; at++) {
        in_string ^= *at == '"' && at[-1] != '\\';
        if (in_string || !strchr(" \n", *at)) {
            *end++ = (char)(*at == '"' ? '\'' : *at);
        }
    }
    *end = '\0';
    buffer_free(&text);
    return start;
}

/* The values, or else the reports. */
static const char *read_as(const char *path, const char *text) {
    DiagnosticList records;
    diagnostic_list_init(&records);
    Diagnostics scope = diagnostic_list_scope(&records, CODE_D2);
    PackedData data;
    bool is_clean = open_text(path, text, &data, &scope) && records.count == 0;
    const char *result = is_clean ? shown(data.root) : records_text(&records);
    diagnostic_list_free(&records);
    return result;
}

Test(data_read, a_sheet_gives_the_same_however_it_is_saved) {
    static const char *const texts[] = {
        "id,price\nsword,1234.5\n\"a\nb\",8\n",
        "\xef\xbb\xbfid,price\r\nsword,1234.5\r\n\"a\r\nb\",8",
        "id,price\rsword,1234.5\r\"a\nb\",8\r",
        "id;price\nsword;1234,5\n\"a\nb\";8\n",
        "id;price\nsword;1.234,5\n\"a\nb\";8\n",
        "id;price\nsword;1\u00a0234,5\n\"a\nb\";8\n",
        "id\u00a0,price\nsword,\u00a01234.5\n\"a\nb\",8\u00a0\n",
        "id\tprice\nsword\t1234,5\n\"a\nb\"\t8\n",
        "sep=|\nid|price\nsword|1234.5\n\"a\nb\"|8\n",
        "\"id\",\"price\"\n\"sword\",\"1,234.50\"\n\"a\nb\",\"8\"\n",
        "id , price\n sword , 1.2345E+03\n \"a\nb\" , +8\n",
        "id,price:number\nsword,\"1234,5\"\n\"a\nb\",8\n",
        "id,price,,\n,,,\nsword,1234.5,,\n\n\"a\nb\",8\n,,,\n",
        ",,\n,id,price\n,sword,1234.5\n,\"a\nb\",8\n",
        "Prices\nid,price\nsword,1234.5\n\"a\nb\",8\n",
        "Prices,\nAs of May,\n,\nid,price\nsword,1234.5\n\"a\nb\",8\n",
        "Prices, as of May\n\nid;price\nsword;1234,5\n\"a\nb\";8\n",
    };
    for (size_t index = 0; index < COUNT_OF(texts); index++) {
        const char *result = read_as("a.csv", texts[index]);
        cr_expect_str_eq(result, "[{'id':'sword','price':1234.5},{'id':'a\\nb','price':8}]", "%s gave %s",
                         texts[index], result);
    }
}

Test(data_read, values) {
    static const char *const cases[][3] = {
        {"a.csv", "a\n007\n12\n13\n", "[{'a':'007'},{'a':'12'},{'a':'13'}]"},
        {"a.csv", "a\n=\"12\"\n13\n", "[{'a':'12'},{'a':'13'}]"},
        {"a.csv", "a\n1\n2\n99999999999999999999\n", "[{'a':'1'},{'a':'2'},{'a':'99999999999999999999'}]"},
        {"a.csv", "a\n9007199254740993\n\u22123\n.5\n", "[{'a':9007199254740993},{'a':-3},{'a':0.5}]"},
        {"a.csv", "a,b\n1,\n,TRUE\n", "[{'a':1},{'b':true}]"},
        {"a.csv", "a;b\n1,234;FALSCH\n", "[{'a':1.234,'b':false}]"},
        {"a.csv", "a;b\n1.234;0,5\n", "[{'a':1234,'b':0.5}]"},
        {"a.csv", "a,b\n1.234,x;y;z\n", "[{'a':1.234,'b':'x;y;z'}]"},
        {"a.csv", "a:text,b:any\n1,2\n2,x\n3,true\n",
         "[{'a':'1','b':2},{'a':'2','b':'x'},{'a':'3','b':true}]"},
        {"a.csv", "a\n31.12.2026\n1/2\nnan\n0x10\n",
         "[{'a':'31.12.2026'},{'a':'1/2'},{'a':'nan'},{'a':'0x10'}]"},
        {"a.csv", "say\nHi\nOne; two\nBye\n", "[{'say':'Hi'},{'say':'One; two'},{'say':'Bye'}]"},
        {"a.csv", "Arms,v2,\nid,kind,cost\naxe,arm,5\n", "[{'id':'axe','kind':'arm','cost':5}]"},
        {"a.csv", "a;b\n1;\"w, x\nx, y\ny, z\"\n", "[{'a':1,'b':'w, x\\nx, y\\ny, z'}]"},
        {"a.csv", "a,b\n1,\"w; x\nx; y\ny; z\"\n", "[{'a':1,'b':'w; x\\nx; y\\ny; z'}]"},
        {"a.csv", "a,b\n", "[]"},
        {"a.csv", "a;b\nИСТИНА;PRAWDA\nЛОЖЬ;FAŁSZ\n", "[{'a':true,'b':true},{'a':false,'b':false}]"},
        {"a.csv", "a\n#FF0000\n#1!\n#Help!\nErr\n",
         "[{'a':'#FF0000'},{'a':'#1!'},{'a':'#Help!'},{'a':'Err'}]"},
        {"a.csv", "SEP=;\nsay\nHi, you\nBye, then\n", "[{'say':'Hi, you'},{'say':'Bye, then'}]"},
        {"a.csv", "Talk\nwho,say\nAnn,Hi\n", "[{'who':'Ann','say':'Hi'}]"},
        {"a.json", "[{\"a\":1},{\"a\":2},{\"a\":3},{\"a\":\"x\"},{\"a\":\"y\"},{\"rare\":null}]",
         "[{'a':1},{'a':2},{'a':3},{'a':'x'},{'a':'y'},{'rare':null}]"},
        {"a.TSV", "a\tb\n\"Hi,\" I said\t5\" nail\n", "[{'a':'\\'Hi,\\' I said','b':'5\\' nail'}]"},
        {"a.json", "{\"data\": [1, 2.0], \"b\": [null, \"007\", 0.5, {}]}",
         "{'data':[1,2],'b':[null,'007',0.5,{}]}"},
        {"a.txt", "one\r\n\r\n 2", "['one','',' 2']"},
        {"a.txt", "a\n\n  \n", "['a']"},
        {"a.txt", "", "[]"},
        {"a.tsv", "a;b\n1;2\n", "[{'a':1,'b':2}]"},
        {"a.tsv", "say\nHi, you\n", "[{'say':'Hi, you'}]"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const char *result = read_as(cases[index][0], cases[index][1]);
        cr_expect_str_eq(result, cases[index][2], "%s gave %s", cases[index][1], result);
    }
}

Test(data_read, faults_are_at_their_lines) {
    static const char *const cases[][2] = {
        {"a,b\n\"x\ny\",1\nz,2\nw,three\n", ":5:3: odd-cell"},
        {"a\n10\n1O\n", ":3:1: odd-cell"},
        {"a;b\nx;1,5\ny;2,5\nz;3.5\n", ":4:3: odd-cell"},
        {"a,b\nx,\"1,234\"\n", ":2:3: ambiguous-number"},
        {"a,b\nx,\"10,20\"\n", ":2:3: ambiguous-number"},
        {"a,b\n1,2\n\n3\n", ":4:1: table-row"},
        {"say\nHi\nOne, two\nBye\n", ":3:6: table-row"},
        {"cost\n1,5\n2,5\n", ":2:3: table-row"},
        {"a,,c\n1,2,3\n", ":2:3: table-header"},
        {"a,b,a\n", ":1:5: table-header"},
        {"\n,,\n", "table-header"},
        {"a,b\n\"x\"y,1\n", ":2:1: data-syntax"},
        {"sword,10\naxe,12\n", ":1:7: doubtful-table"},
        {"Names\n\nname\nAnn\n", ":1:1: doubtful-table"},
        {"a\n$5\n$6.50\n", ":2:1: doubtful-table"},
        {"a,b\nx,1\nTotal,1\n", ":3:1: doubtful-table"},
        {"a\n1\n2\n3\n4\n05\n6\n7\n8\n9\n10\n", ":6:1: doubtful-table"},
        {"say\nHi, you\nBye, then\n", ":1:1: doubtful-table"},
        {"a;b\nx;y\nz;#WERT!\n", ":3:3: odd-cell"},
        {"a;b\nx;#Н/Д\n", ":2:3: odd-cell"},
        {"a,b\nx,Err:502\n", ":2:3: odd-cell"},
        {"a\ncaf\xe9\n", ":2:4: bad-encoding"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const char *result = read_as("a.csv", cases[index][0]);
        cr_expect(strstr(result, cases[index][1]), "%s gave %s", cases[index][0], result);
    }
}

Test(data_read, what_stands_out_among_records_is_reported) {
    static const char *const cases[][2] = {
        {"[{\"a\":1},{\"a\":2.5},\n{\"a\":\"8O\"},{\"a\":null},{\"a\":4}]", "'8O' is text"},
        {"{\"all\":{\"w\":{\"a\":true},\"x\":{\"a\":true},\"y\":{\"a\":false},\n\"z\":{\"a\":\"false\"}}}",
         "true or false"},
        {"[{\"price\":1},{\"price\":2},{\"price\":3},\n{\"prise\":4}]", "the others have 'price'"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const char *result = read_as("a.json", cases[index][0]);
        cr_expect(strstr(result, "a.json:2:") && strstr(result, cases[index][1]), "%s gave %s",
                  cases[index][0], result);
    }
}

/* What the second row of one table has become in another. */
static const char *second_row_after(const char *before, const char *after) {
    PackedData old;
    PackedData new;
    cr_assert(open_text("a.csv", before, &old, UNHEARD) && open_text("a.csv", after, &new, UNHEARD));
    Cursor cursor = {.bytes = old.root.items};
    packed_read(&cursor, DATA_LIST);
    RouteIndex index = {0};
    Buffer route = {0};
    route_write(&index, old.root, packed_read(&cursor, DATA_LIST).bytes.data, &route);
    const char *found = shown(route_follow(&index, new.root, buffer_bytes(&route)));
    route_index_free(&index);
    buffer_free(&route);
    return found;
}

Test(data_read, a_row_is_found_again_after_an_edit) {
    const char *keyed = "n,ID\n1,a\n2,b\n3,c\n";
    cr_expect_str_eq(second_row_after(keyed, "ID,n\nx,2\nc,3\na,1\nb,9\n"), "{'ID':'b','n':9}");
    cr_expect_str_eq(second_row_after(keyed, "n,ID\n1,a\n2,x\n3,c\n"), "null");
    cr_expect_str_eq(second_row_after(keyed, "n,ID\n"), "null");
    const char *plain = "who,say\nA,hi\nA,helo\nB,bye\n";
    cr_expect_str_eq(second_row_after(plain, "who,say\nA,helo\nB,bye\n"), "{'who':'A','say':'helo'}");
    cr_expect_str_eq(second_row_after(plain, "who,say\nA,hi\nA,hello\nB,bye\n"), "{'who':'A','say':'hello'}");
    cr_expect_str_eq(second_row_after(plain, "who,say\nA,hi\nB,bye\n"), "null");
    cr_expect_str_eq(second_row_after(plain, "id,who,say\n1,A,hi\n2,B,bye\n3,A,helo\n"),
                     "{'id':3,'who':'A','say':'helo'}");
}
