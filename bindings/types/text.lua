---@meta
-- Translation. Only scripts/view/ has these.

---Texts in the player's language, from each mod's `assets/languages/`.
aggro.text = {}

---The text in the current language, or as it is if there is no translation. Each `{name}` in it is
---replaced by that entry of `values`.
---@side view
---@param text string
---@param values? table<string, any>
---@return string
function aggro.text.translate(text, values) end

---Chooses a language, and returns the one in use. "system", the default, follows the player's computer.
---@side view
---@param code? string Such as "ja" or "pt-BR".
---@return string
function aggro.text.language(code) end

---English, and each language that a mod has a file for.
---@side view
---@return { code: string, title: string }[]
function aggro.text.languages() end

---The texts that `translate` has not found since the language was chosen, or since the last reload.
---@side view
---@return string[]
function aggro.text.untranslated() end
