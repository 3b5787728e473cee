#include "content/rig/bone_label.h"

#include "content/model/skeleton.h"

#include <ctype.h>
#include <string.h>

static const char PREFIXES[] = "mixamorig bip biped valve j c b cc base skeleton joint jnt bone bn "
                               "org def adj rig character bind skin sk m armature";
static const char CONTROLS[] = "ik fk ctrl ctl control pole target roll twist mch vis wgt tweak "
                               "end leaf nub tip top footsteps";

static int rank_among(const char *word, const char *words) {
    size_t length = strlen(word);
    for (int rank = 0; *words; rank++) {
        size_t span = strcspn(words, " ");
        if (span == length && memcmp(words, word, span) == 0) return rank;
        words += span + (words[span] == ' ');
    }
    return -1;
}

int bone_label_rank(const BoneLabel *label, const char *words) {
    return rank_among(label->key, words);
}

// "LeftFootIK" has three words, and "LThigh" two.
static size_t word_length(const unsigned char *text) {
    size_t length = 1;
    while (isalpha(text[length]) &&
           !(isupper(text[length]) && (islower(text[length - 1]) || islower(text[length + 1]))))
        length++;
    return length;
}

static void add_word(BoneLabel *label, const char *word) {
    label->deformer |= strcmp(word, "def") == 0;
    if (rank_among(word, "l left lf") >= 0) {
        label->side = SIDE_LEFT;
    } else if (rank_among(word, "r right rt") >= 0) {
        label->side = SIDE_RIGHT;
    } else if (rank_among(word, CONTROLS) >= 0) {
        label->control = true;
    } else if (rank_among(word, PREFIXES) < 0) {
        strncat(label->key, word, sizeof label->key - 1 - strlen(label->key));
    }
}

BoneLabel bone_label(const ModelNode *node) {
    BoneLabel label = {.side = SIDE_COUNT};
    for (const unsigned char *at = (const unsigned char *)node_bare_name(node); *at;) {
        if (isdigit(*at) && label.key[0] && !label.digit) label.digit = (char)*at;
        if (!isalpha(*at)) {
            at++;
            continue;
        }
        char word[sizeof label.key] = "";
        size_t length = word_length(at);
        for (size_t i = 0; i < length && i < sizeof word - 1; i++) word[i] = (char)tolower(at[i]);
        add_word(&label, word);
        at += length;
    }
    return label;
}
