/* The plural rules that a new PO file begins with. For other languages, the translator's editor fills it in.
 */
#include <string.h>

#include "base/memory.h"
#include "formats/translation/language_code.h"
#include "trogc/translate/template.h"

#define ENDS_IN_ONE "n%10==1 && n%100!=11"
#define ENDS_IN_FEW "n%10>=2 && n%10<=4 && (n%100<12 || n%100>14)"

static const struct {
    const char *codes;
    const char *forms;
} rules[] = {
    {"id ja km ko lo ms my th vi zh", "nplurals=1; plural=0;"},
    {"af az bg ca da de el en eo es et eu fi gl he hu it ka kk nb nl nn no pt_PT sq sv sw ta te tr ur",
     "nplurals=2; plural=(n != 1);"},
    {"am bn fa fr gu hi hy kn pt", "nplurals=2; plural=(n > 1);"},
    {"is mk", "nplurals=2; plural=(" ENDS_IN_ONE " ? 0 : 1);"},
    {"be bs hr ru sr uk", "nplurals=3; plural=(" ENDS_IN_ONE " ? 0 : " ENDS_IN_FEW " ? 1 : 2);"},
    {"pl", "nplurals=3; plural=(n==1 ? 0 : " ENDS_IN_FEW " ? 1 : 2);"},
    {"cs sk", "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);"},
    {"lt", "nplurals=3; plural=(" ENDS_IN_ONE " ? 0 : n%10>=2 && (n%100<12 || n%100>19) ? 1 : 2);"},
    {"lv", "nplurals=3; plural=(" ENDS_IN_ONE " ? 0 : n!=0 ? 1 : 2);"},
    {"ro", "nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);"},
    {"sl", "nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);"},
    {"ar", "nplurals=6; plural=(n<=2 ? n : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5);"},
};

const char *plural_forms_of_language(const char *code) {
    const char *best = NULL;
    int best_fit = 0;
    for (size_t index = 0; index < COUNT_OF(rules); index++) {
        for (const char *next = rules[index].codes; *next; next += strspn(next, " ")) {
            Bytes offered = {(const uint8_t *)next, strcspn(next, " ")};
            int fit = language_code_fit(bytes_of_text(code), offered);
            best = fit > best_fit ? rules[index].forms : best;
            best_fit = fit > best_fit ? fit : best_fit;
            next += offered.size;
        }
    }
    return best;
}
